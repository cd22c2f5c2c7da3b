title: Forty turns of equal size
about: >-
  Every question here has the same number of tokens, and so has every scripted reply, which is
  just what the textbook formula assumes. With those replies (scripted, or --replay) it holds to
  the token. Try --turns 10, 20 and 40: each doubling takes the total for "all" closer to four
  times as much, while "none" only doubles.
system: You give gardening advice. Answer in one short sentence.
modes: [none, all, pairs3]
maxReply: 40
# The sizes are equal on the tokenizers of Llama 3 and SmolLM2. Count again after any edit.
turns:
  - user: How should I start to plan a small garden?
    reply: Watch where the sun falls each day before you dig up any ground.
  - user: How much light do most food plants really need?
    reply: Most of them grow best with six hours of direct sun each day.
  - user: What is the best way to test my soil?
    reply: Press a wet ball of it and see how well it holds together.
  - user: Can I grow food in pots on a roof?
    reply: Yes if the roof is strong and the pots can drain with ease.
  - user: Which crops are easy for a child to grow?
    reply: Try beans and lettuce first because they grow fast and need little care.
  - user: When is the right time to plant my beans?
    reply: Wait until the last frost has passed and the soil feels quite warm.
  - user: How deep should each seed go in the ground?
    reply: A good rule is to plant it twice as deep as its width.
  - user: How often should I water the new young plants?
    reply: Check them every morning and water when the top soil feels quite dry.
  - user: Is it better to water early or at night?
    reply: Early is better because the leaves have the whole day to dry out.
  - user: Why are the lower leaves starting to turn yellow?
    reply: They may have too much water or too little food in the soil.
  - user: What can I put in a new compost pile?
    reply: Mix fruit and vegetable waste with dry leaves and some torn brown paper.
  - user: How long does compost take to be fully ready?
    reply: It takes about six months if you turn the pile every few weeks.
  - user: Why does my compost smell so bad this week?
    reply: It is probably too wet and needs more air and some dry material.
  - user: How do I keep weeds out of the beds?
    reply: Cover the bare soil with a thick layer of straw or wood chips.
  - user: What is eating holes in my lettuce at night?
    reply: Go out after dark with a lamp and look under all the leaves.
  - user: How can I stop birds from taking the fruit?
    reply: Place a fine net over a frame and fix it to the ground.
  - user: Which flowers will bring more bees to my garden?
    reply: Simple open flowers in blue or purple tend to draw the most bees.
  - user: Do tomato plants need any support as they grow?
    reply: Hold each main stem to a strong pole with a soft cotton string.
  - user: Why do my tomatoes split before I pick them?
    reply: A storm after a dry spell makes the fruit grow far too quickly.
  - user: Can I grow herbs inside on a kitchen window?
    reply: Yes as long as the window is bright and the room stays warm.
  - user: Should mint go in a pot or a bed?
    reply: Keep it in a pot because its roots will spread through any bed.
  - user: How far apart should I plant rows of carrots?
    reply: Leave about one foot between rows so that you can reach the weeds.
  - user: Why did my carrots come up short and bent?
    reply: The roots most likely hit stones or hard clay on their way down.
  - user: When will I know that the potatoes are ready?
    reply: Dig them up once the tops have turned brown and begun to fall.
  - user: What can grow in the shade by the wall?
    reply: Most salad leaves do well there and stay fresh for longer in summer.
  - user: How do I protect plants during a heat wave?
    reply: Water them deeply at dawn and hang a light cloth over the beds.
  - user: Is rain water any better than tap water here?
    reply: It is often softer and it costs you nothing once you store it.
  - user: Who will water things while I am on holiday?
    reply: Ask a friend next door or set up a hose with a timer.
  - user: Can I save seeds to plant again next year?
    reply: Let a few pods dry on the plant and then collect the seeds.
  - user: Where should I store those seeds over the winter?
    reply: Put them in paper bags and keep them in a cool dark place.
  - user: Should I move crops to new beds each year?
    reply: Yes because that helps to stop disease from building up in the soil.
  - user: Which tools are worth buying at the very start?
    reply: A good fork and a watering can will cover most of your jobs.
  - user: How do I keep my tools free from rust?
    reply: Clean and dry them after use and rub in a drop of oil.
  - user: Is there room for an apple tree out there?
    reply: A dwarf tree will fit in a corner or even a large pot.
  - user: When should I cut back the old tree branches?
    reply: Do it in late winter while the tree is still bare and resting.
  - user: What should I do with all the fallen leaves?
    reply: Pack them into bags and let them rot down for a whole year.
  - user: How can I guard young plants against a frost?
    reply: Put an old sheet over them at night and lift it by day.
  - user: Does anything keep growing in the cold dark months?
    reply: Some kinds of cabbage and garlic can stay outside right through the winter.
  - user: What is worth writing down in a garden diary?
    reply: Note what you planted and when so that you can learn from it.
  - user: What should I do first when spring comes back?
    reply: Clear the beds and spread fresh compost before you plant the first seeds.
